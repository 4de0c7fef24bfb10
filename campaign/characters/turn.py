"""Whether players are shown a character's turn. Fights are in a higher app, so this reads upward."""

from campaign.campaigns.models import Campaign


def may_be_shown_acting(campaign_id: int, character_id: int, *, played: bool) -> bool:
    fights = Campaign.objects.filter(pk=campaign_id, fights__outcome="").order_by()
    return any(
        row.get("character") == character_id and row["id"] in marked and (played or row.get("seen"))
        for rows, *marked in fights.values_list("fights__combatants", "fights__turn", "fights__seen_turn")
        for row in rows
    )
