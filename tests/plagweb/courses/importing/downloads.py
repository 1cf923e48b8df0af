from detection.reading.archive import Member
from plagweb.courses.importing import Layout, recognise


def download(*paths: str, texts: dict[str, str] | None = None) -> Layout:
    contents = {**dict.fromkeys(paths, "An essay."), **(texts or {})}
    return recognise(Member(path, len(text), text.encode) for path, text in contents.items())


def sorted_files(layout: Layout) -> dict[str, list[str]]:
    return {upload.label: [file.path for file in upload.files] for upload in layout.uploads}
