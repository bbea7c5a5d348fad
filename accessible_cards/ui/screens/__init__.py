"""The places that a player can be: menus, a line being typed, a game."""
