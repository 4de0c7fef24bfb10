"""Two campaigns whose evenings differ only in secrets. The player receives the same, live events too."""

from django.db import connection, transaction

from campaign.adventures.services import add_scene, create_adventure
from campaign.evenings.services.evenings import change_evening
from campaign.evenings.services.notes import add_note, correct, strike
from campaign.journal.services import create_page
from campaign.journal.showing import show_page
from campaign.table.services import fights
from tests.evenings.play import jump, wait
from tests.table.test_secrets import Evening, sequences


class Weeks(Evening):
    def plot(self, gm):
        """What the GM does out of the player's sight."""
        scene = add_scene(gm, create_adventure(gm, name="The plot"), name="The mayor's lie")
        fights.set_stage(gm, {"scene": scene})
        show_page(gm, create_page(gm, name="A letter for Noa"), [self.table.noa.pk])
        add_note(gm, text="Hila lies")
        add_note(gm, text="%% Hila lies %%", shared=True)
        visit = gm.campaign.visits.first()
        correct(gm, "visits", visit.created_at, text="Ovadia lied")
        strike(gm, "visits", visit.created_at, struck=True)

    def play(self):
        table, gm = self.table, self.table.gm
        for _week in range(2):
            self.secretly(self.plot)
            wait(days=3)
            self.secretly(self.plot)
            jump(table)
            evening = gm.campaign.evenings.first()
            change_evening(gm, evening, {"recap": "They jumped."})
            self.secretly(change_evening, evening, {"recap": "They jumped. %% Into a trap. %%"})
            wait(days=4)
        self.secretly(self.plot)
        here = f"evenings/{evening.pk}/"
        for path in ("", "evenings/", here, f"{here}for-everyone/", "search/?q=lies", "search/?q=trap"):
            self.keep(self.pages.get(table.page(path)))
        for path in ("evenings/", f"{here}text/", "notes/"):
            self.keep(self.api.get(table.api(path)))


def test_a_player_receives_the_same_evenings(table):
    start, received = sequences(), []
    for secrets in (True, False):
        weeks = Weeks(table, secrets)
        with transaction.atomic(), connection.execute_wrapper(weeks.overhear):
            sequences(start)
            weeks.play()
            transaction.set_rollback(True)
        received.append(weeks.received)
    assert "Evening 2" in str(received[0])
    assert received[0] == received[1]
