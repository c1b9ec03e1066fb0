"""Small files of each kind, laid out as the programs that write them do."""

import io
import tarfile
import zipfile


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def tarred(parts):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        for name, content in parts.items() if isinstance(parts, dict) else parts:
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return file.getvalue()


def pdf(*pages):
    """Each page is a list of lines. One that starts with a slash is PDF's own commands."""
    font = "<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        shown = (line if line.startswith("/") else f"({line}) '" for line in lines)
        text = "BT /F1 12 Tf 14 TL 72 750 Td " + " ".join(shown) + " ET"
        page = f"/MediaBox[0 0 595 842]/Resources{font}/Contents {len(objects) + 2} 0 R"
        objects += [
            f"<</Type/Page/Parent 2 0 R{page}>>",
            f"<</Length {len(text)}>>stream\n{text}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode()


def docx(**parts):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    return zipped(
        {"[Content_Types].xml": "<Types/>"}
        | {f"word/{name}.xml": f"<w:{name} {namespace}>{x}</w:{name}>" for name, x in parts.items()}
    )


def epub(*chapters, **extra):
    """The files' names run against the order of reading."""
    names = [f"part {9 - at}.xhtml" for at in range(len(chapters))]
    items = "".join(f'<item id="{n}" href="text/{n.replace(" ", "%20")}"/>' for n in names)
    spine = "".join(f'<itemref idref="{name}"/>' for name in ["toc", *names])
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>{}</body></html>'
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="OPS/a.opf"/></container>',
            "OPS/a.opf": '<package xmlns="urn:opf" xmlns:dc="urn:dc"><metadata><dc:title>Forms'
            "</dc:title><dc:creator>A. Clerk</dc:creator></metadata><manifest>"
            f'<item id="toc" href="toc.xhtml" properties="nav"/>{items}</manifest>'
            f"<spine>{spine}</spine></package>",
            "OPS/toc.xhtml": page.format("<p>Contents</p>"),
            **{f"OPS/text/{n}": page.format(text) for n, text in zip(names, chapters, strict=True)},
            **{f"META-INF/{name}.xml": content for name, content in extra.items()},
        }
    )
