"""Backups of the whole site, from the private database or an outside one."""
