// The server knows nobody's time zone, so it writes UTC. Times are shown, and typed, in the reader's own.

(() => {
  const language = document.documentElement.lang;
  const written = (options) => (at) => at.toLocaleString(language, options);
  const midnight = (at) => new Date(at).setHours(0, 0, 0, 0);
  const usual = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
  const styles = {
    "": usual.format,
    day: written({ dateStyle: "long" }),
    next: written({ weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit" }),
    ago: (at) => new Intl.RelativeTimeFormat(language, { numeric: "auto" }).format(Math.round((midnight(at) - midnight(Date.now())) / 864e5), "day"),
  };

  function showLocalTimes(area) {
    for (const time of area.querySelectorAll("time[data-local]")) time.textContent = styles[time.dataset.local](new Date(time.dateTime));
  }
  showLocalTimes(document);
  document.addEventListener("morphing", ({ detail }) => showLocalTimes(detail));

  // The offset is that of the date typed, which may be on the other side of a change of the clocks.
  document.addEventListener("formdata", ({ target, formData }) => {
    const typed = target.querySelector("[type=datetime-local]")?.value;
    if (typed) formData.set("offset", -new Date(typed).getTimezoneOffset());
  }, true);
})();
