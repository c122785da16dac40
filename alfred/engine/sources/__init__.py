"""What a draft may draw on: documents, the calendar and earlier mail. Any thread of any process."""
