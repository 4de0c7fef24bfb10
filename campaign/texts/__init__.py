"""What every long text gets from its section: links, versions and search."""
