"""`plagweb check`: the pipeline on files and folders, with no server, database or account."""
