"""Records out: a writer for each format, which `outputs` chooses, and the `drafts` of files."""
