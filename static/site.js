// Behaviour that any page may use. Listeners sit on the document, because htmx replaces parts of pages.

const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });

on("click", "[data-copy]", async (button) => {
  const field = button.previousElementSibling;
  field.select();
  if (!navigator.clipboard) return; // It needs HTTPS; the link is left selected instead.
  await navigator.clipboard.writeText(field.value);
  button.textContent = "Copied";
});

on("click", "[data-confirm]", (button, event) => confirm(button.dataset.confirm) || event.preventDefault());

on("change", "[data-tick-all]", (all) => {
  for (const box of all.closest("table").querySelectorAll("tbody [type=checkbox]")) box.checked = all.checked;
});

on("click", "body", (_, event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
});

on("keydown", ".menu[open]", (menu, event) => {
  if (event.key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// Uploads. Limits are checked here too, so that nobody waits for a transfer that will be refused.

const totalSize = (files) => files.reduce((sum, file) => sum + file.size, 0);

on("change", "input[data-file-bytes]", (input) => {
  const tooLarge = totalSize([...input.files]) > input.dataset.fileBytes;
  input.setCustomValidity(tooLarge ? `This is larger than the limit of ${input.dataset.fileBytes / 2 ** 20} MB.` : "");
  input.reportValidity();
});

function send(form, entries, asFolder) {
  const { fileBytes, totalBytes, mostFiles } = form.dataset;
  const status = form.querySelector("[role=status]");
  const fits = ({ file }) => file.size <= fileBytes || /\.zip$/i.test(file.name);
  const sent = entries.filter(fits);
  if (sent.length > mostFiles || totalSize(sent.map(({ file }) => file)) > totalBytes) {
    status.textContent = `Nothing was sent. The limit is ${mostFiles} files and ${totalBytes / 2 ** 30} GB at a time.`;
    return;
  }
  const add = (name, value) => form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  const transfer = new DataTransfer();
  for (const entry of entries) {
    if (!fits(entry)) add("oversized", entry.path);
    else if (transfer.items.add(entry.file) && asFolder) add("paths", entry.path);
  }
  form.elements.files.files = transfer.files;
  status.textContent = `Uploading ${sent.length} ${sent.length === 1 ? "file" : "files"}…`;
  form.submit();
}

async function filesIn(entry) {
  if (entry.isFile) return [{ file: await new Promise((found) => entry.file(found)), path: entry.fullPath.slice(1) }];
  const reader = entry.createReader();
  const files = [];
  for (let batch; (batch = await new Promise((found) => reader.readEntries(found))).length; ) {
    for (const child of batch) files.push(...(await filesIn(child)));
  }
  return files;
}

const described = (files) => [...files].map((file) => ({ file, path: file.webkitRelativePath || file.name }));

on("change", "[data-dropzone] [type=file]", (input) => {
  if (input.files.length) send(input.form, described(input.files), input.webkitdirectory);
});

on("dragover", "[data-dropzone]", (form, event) => {
  event.preventDefault();
  form.classList.add("over");
});

on("dragleave", "[data-dropzone]", (form) => form.classList.remove("over"));

on("drop", "[data-dropzone]", async (form, event) => {
  event.preventDefault();
  form.classList.remove("over");
  const roots = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  const hasFolder = roots.some((root) => root.isDirectory);
  const entries = hasFolder ? (await Promise.all(roots.map(filesIn))).flat() : described(event.dataTransfer.files);
  if (entries.length) send(form, entries, hasFolder);
});
