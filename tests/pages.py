"""Reads a page, and sends its forms, as a browser would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from campaign.core.text import plain

HTMX = {"HX-Request": "true"}
_VOID = {"input", "meta", "link", "br", "hr", "img"}
_INERT = {"template", "noscript", "script", "style"}


@dataclass
class Element:
    tag: str
    attrs: dict
    children: list = field(default_factory=list)

    def all(self, tag=None, **attrs):
        """`data_band="hard"` matches that attribute's value, and `data_band=True` any."""
        wanted = {name.rstrip("_").replace("_", "-"): value for name, value in attrs.items()}
        return [
            element
            for element in self._below()
            if tag in (None, element.tag)
            and all(
                name in element.attrs and it in (True, element.attrs[name]) for name, it in wanted.items()
            )
        ]

    def one(self, tag=None, **attrs):
        [element] = self.all(tag, **attrs)
        return element

    def _below(self):
        for child in self.children:
            if isinstance(child, Element) and child.tag not in _INERT:
                yield child
                yield from child._below()

    @property
    def text(self):
        parts = (it if isinstance(it, str) else it.text for it in self.children)
        return "" if self.tag in _INERT else plain(" ".join(parts))

    def values(self):
        """What this form would send."""
        sent = {}
        for element in self.all(name=True):
            attrs = element.attrs
            if element.tag == "textarea":
                value = "".join(element.children).removeprefix("\n")
            elif element.tag == "select":
                value = (element.all("option", selected=True) or element.all("option"))[0].attrs["value"]
            elif attrs.get("type") in ("checkbox", "radio"):
                value = attrs.get("value", "on") if "checked" in attrs else None
            else:
                value = attrs.get("value") or "" if element.tag == "input" else None
            if value is not None and "form" not in attrs:
                sent.setdefault(attrs["name"], []).append(value)
        return {name: values[0] if len(values) == 1 else values for name, values in sent.items()}


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("", {})]

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs))
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        if self.open[-1].tag == tag:
            self.open.pop()

    def handle_data(self, data):
        self.open[-1].children.append(data)


def read(response):
    parser = _Parser()
    parser.feed("" if response.get("Content-Type", "").startswith("image/") else response.content.decode())
    return parser.open[0]


def text(response):
    return read(response).text


def form_values(response, having):
    """The values of the page's form that has a field of this name."""
    return next(form for form in read(response).all("form") if form.all(name=having)).values()


def send(client, url, values, **options):
    """None stands for an unticked box or a removed input."""
    return client.post(url, {name: it for name, it in values.items() if it is not None}, **options)


def submit(client, url, typed, having="seen", **options):
    """Opens the page, types over its form, and sends it."""
    return send(client, url, form_values(client.get(url), having) | typed, **options)


def row(name, index, /, **values):
    """The inputs of a row that the page's script adds."""
    return {f"{name}-{index}-{key}": value for key, value in values.items()}


def problems(response):
    return " | ".join(it.text for it in read(response).all(class_="problems"))


def keep(response, choice):
    """What pressing "mine", "theirs" or "both" under the first clash sends."""
    values = [it.attrs["value"] for it in read(response).all("button", name="keep")]
    return {"keep": next(it for it in values if it.startswith(choice))}


def rating(response):
    return int(read(response).one(data_rating=True).text.replace("−", "-"))


def bands(response):
    """Planned, then now; one band where they agree."""
    return [it.attrs["data-band"] for it in read(response).all(data_reading=True)]


def warnings(response):
    return {it.attrs["data-warning"] for it in read(response).all(data_warning=True)}
