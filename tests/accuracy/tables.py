"""Markdown tables, printed a row at a time since measuring is slow."""


def markdown_row(*cells: str, head: bool = False) -> str:
    row = "| " + " | ".join(cells) + " |"
    return row + "\n|---" + "|---:" * (len(cells) - 1) + "|" if head else row
