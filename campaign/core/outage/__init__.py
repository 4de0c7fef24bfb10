"""While the database is out, every request is told so at once. When it is back, so is the site."""
