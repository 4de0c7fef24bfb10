"""The private Postgres: a cluster in the data folder, used when there is no DATABASE_URL."""
