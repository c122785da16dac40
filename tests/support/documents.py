"""Makes documents as office programs save them."""

from io import BytesIO

import docx
import openpyxl


def saved(document):
    content = BytesIO()
    document.save(content)
    return content.getvalue()


def word_table(rows, document=None):
    document = document or docx.Document()
    table = document.add_table(len(rows), len(rows[0]))
    for row, values in zip(table.rows, rows, strict=True):
        for cell, value in zip(row.cells, values, strict=True):
            cell.text = str(value)
    return document


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def pdf_rows(rows, top=700, step=20):
    return [(60 + 130 * x, top - step * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell]


def pdf(*pages, matrix="1 0 0 1 0 0"):
    """Each page is a list of (x, y, text), with a size of type after it if that is not 11."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        content = f"{matrix} cm\n" + "\n".join(
            f"BT /F1 {size[0] if size else 11} Tf {x} {y} Td <{str(text).encode('cp1252').hex()}> Tj ET"
            for x, y, text, *size in page
        )
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
        resources = "/Resources<</Font<</F1 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 842 842]/Contents {len(objects)} 0 R{resources}>>")
    kids = " ".join(f"{number} 0 R" for number in range(5, len(objects) + 1, 2))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    file, table = "%PDF-1.4\n", ""
    for number, body in enumerate(objects, start=1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF"
    return f"{file}xref\n0 {len(objects) + 1}\n0000000000 65535 f \n{table}{trailer}".encode()
