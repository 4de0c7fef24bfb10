"""The rules as people read and type them: the game's words, dice, refusals and warnings."""
