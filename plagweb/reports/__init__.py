"""Report pages, the class overview and exports."""
