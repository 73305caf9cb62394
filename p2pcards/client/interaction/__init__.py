"""What a player is shown, and what their keys, touches and typed lines do.

    table events -> client -> Scene -> the full screen, plain mode or the page
    key, touch or line -> an action of the scene -> a command -> submit() -> table

A `Scene` is all that a frontend draws. It lists the actions on offer, each with its keys and the
question that confirms it, so a frontend decides nothing: it only reports what the player did.

Whatever a player opens over the table is a `Layer`: a menu, a page to read, a question, a lesson
or a replay. The `Client` keeps the open layers, and each makes its scene from the one beneath.
"""
