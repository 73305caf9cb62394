"""Every message that may follow the handshake."""

from p2pcards_protocol import lobby, log, play, shuffle
from p2pcards_protocol.frames import Reader
from p2pcards_protocol.mesh import MeshMessage

LobbyMessage = lobby.Lobby | lobby.Offer | lobby.Change | lobby.AddBot | lobby.Remove
ShuffleMessage = (
    shuffle.Propose
    | shuffle.Commit
    | shuffle.Draft
    | shuffle.Sign
    | shuffle.Charter
    | shuffle.Reveal
)
RaftMessage = log.Append | log.Ack | log.Canvass | log.Vote | log.TakeOver
SeatMessage = play.Show | play.Refuse | play.Poll
HostMessage = play.Play | play.Pass | play.Halt | log.GiveShare
GameMessage = (
    RaftMessage | SeatMessage | HostMessage | play.Away | log.History | log.Over | log.Introduce
)
TableMessage = (
    lobby.Presence
    | lobby.Reach
    | play.Ping
    | play.Pong
    | LobbyMessage
    | ShuffleMessage
    | GameMessage
)
Message = MeshMessage | TableMessage

MESSAGES: Reader[Message] = Reader(Message)
