"""Starting, watching and stopping the processes that make up a server."""
