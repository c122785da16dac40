-- Where a passage stands in its document, which may show that it is confidential.
ALTER TABLE passages ADD COLUMN setting TEXT NOT NULL DEFAULT '';
-- Of a saved fact. It is empty for any other passage, whose audience is that of its file.
ALTER TABLE passages ADD COLUMN audience TEXT NOT NULL DEFAULT '';
-- What a draft says in English, where Alfred wrote it in another language.
ALTER TABLE drafts ADD COLUMN meaning TEXT NOT NULL DEFAULT '';
