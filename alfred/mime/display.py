"""Bytes to the blocks that the window shows."""

from alfred.domain.blocks import Block
from alfred.mime.contents import read_contents
from alfred.mime.html_blocks import html_blocks
from alfred.mime.parts import top_part
from alfred.mime.plain import plain_blocks


def read_blocks(raw: bytes) -> tuple[Block, ...]:
    contents = read_contents(top_part(raw))
    images = {attachment.content_id: content for attachment, content in contents.files}
    blocks: list[Block] = []
    for section in contents.sections:
        blocks += html_blocks(section.html, images) if section.html else plain_blocks(section.text)
    return tuple(blocks)
