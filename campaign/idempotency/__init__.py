"""One press acts once: a write that comes again with its key gets its first answer."""

HEADER = "Idempotency-Key"
FIELD = "idempotency_key"
