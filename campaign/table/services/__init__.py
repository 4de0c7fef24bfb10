"""Every write at the table."""
