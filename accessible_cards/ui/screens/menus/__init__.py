"""The spoken menus."""
