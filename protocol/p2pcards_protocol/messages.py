"""Every message that may follow the handshake."""

from p2pcards_protocol import lobby, log, play, shuffle
from p2pcards_protocol.frames import MessageReader
from p2pcards_protocol.mesh import MeshMessage

LobbyMessage = lobby.Lobby | lobby.Offer | lobby.Change | lobby.AddBot | lobby.Remove
ShuffleMessage = shuffle.Propose | shuffle.Commit | shuffle.Draft | shuffle.Sign
ElectionMessage = log.RequestVote | log.Vote | log.TakeOver
SeatMessage = play.Show | play.Refuse | play.Poll
ArbiterMessage = play.Play | play.Pass | play.Halt
HostMessage = ArbiterMessage | log.Ack | log.GiveShare | shuffle.Reveal
EndMessage = log.Over | log.GiveUp | log.History
GameMessage = log.Append | ElectionMessage | SeatMessage | HostMessage | EndMessage | play.Away
TableMessage = (
    lobby.Presence
    | lobby.Reach
    | play.Ping
    | play.Pong
    | LobbyMessage
    | ShuffleMessage
    | shuffle.Charter
    | log.RequestCharter
    | log.RequestHistory
    | GameMessage
)
Message = MeshMessage | TableMessage

MESSAGES: MessageReader[Message] = MessageReader(Message)
