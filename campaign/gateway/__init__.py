"""Between the server and Django: whatever has to wait for a client or for a lock does so with no thread."""
