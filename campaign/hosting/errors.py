class HostingError(Exception):
    """A problem with the machine or the settings, worded as one line for whoever runs the site."""


def one_line(text: object) -> str:
    return " ".join(str(text).split())
