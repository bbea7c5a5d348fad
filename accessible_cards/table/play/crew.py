"""A game's rules, host, referee and dealer, made for the seats as they stand."""

from dataclasses import replace

from accessible_cards.table.play.setup import Setup


class Crew:
    def __init__(self, setup: Setup) -> None:
        game = setup.game
        setup = replace(setup, seats=replace(setup.seats, partners=len(setup.seats) in game.partners_at))
        self.setup = setup
        self.seats = setup.seats
        self.rules = game.rules(setup.seats, setup.house)
        self.host = game.host(self.rules)
        self.host.hand_orders = setup.hand_orders
        self.referee = game.referee(self.rules)
        self.dealing = game.dealing(self.rules, setup.seed) if game.dealing and setup.seats.dealt else None
