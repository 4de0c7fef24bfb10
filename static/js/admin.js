// Fits Django's admin to the scripts that send the site's forms.

// These answer with a file, or with a page that runs scripts of its own.
for (const form of document.querySelectorAll("#logout-form, #changelist-form, form:has([name=_popup])")) form.dataset.unscripted = "";
document.getElementById("logout-form")?.addEventListener("submit", () => device.signOut());

// A draft may have more inline rows than the page.
document.addEventListener("restoring", ({ detail: names }) => {
  for (const [, prefix, index] of names.map((it) => it.match(/^(\w+)-(\d+)-/) ?? [])) {
    const count = document.getElementById(`id_${prefix}-TOTAL_FORMS`);
    for (let rows = Number(count?.value); rows <= index; rows++) document.querySelector(`#${prefix}-group .add-row a`)?.click();
  }
});
