-- Why the sender may not be who they seem.
ALTER TABLE verdicts ADD COLUMN warning TEXT NOT NULL DEFAULT '';
