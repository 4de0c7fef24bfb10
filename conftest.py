from scripts.compile_messages import compile_messages

pytest_plugins = ["tests.no_skips", "tests.postgres", "tests.real_site", "tests.speed", "tests.tiers"]

# Before Django is set up, since it reads each .mo file only once.
compile_messages()
