"""Why a file is refused, in words for whoever uploaded it."""

EMPTY = "The file is empty."
NO_TEXT = "The file holds no text."
DAMAGED = "The file is damaged or incomplete. Save it again and upload the new copy."
LOCKED = "The file is protected by a password. Upload a copy without one."
UNSUPPORTED = (
    "This kind of file is not supported. Upload Word, OpenDocument, RTF, PDF, PowerPoint, EPUB, HTML, "
    "Markdown, LaTeX or plain text."
)
TOO_SLOW = "Reading the file took too long and was stopped."
TOO_COMPLEX = "The file is too large or too complex to read once it is unpacked."
LINK = "The file is only a link to a document. Download the document and upload that."
ALL_HIDDEN = "All of the text is hidden, so none of it was checked."
