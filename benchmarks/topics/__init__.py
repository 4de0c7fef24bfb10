"""One module a topic, each with `run(site) -> Iterable[Figure]`. A new one is found by being here."""
