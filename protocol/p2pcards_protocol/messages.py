"""Every message that may follow the handshake."""

from p2pcards_protocol import lobby, log, play, shuffle
from p2pcards_protocol.frames import MessageReader
from p2pcards_protocol.mesh import MeshMessage

OptionChange = lobby.SetGame | lobby.SetRule | lobby.SetOption | lobby.SetLevel | lobby.SetUp
OpenerRequest = (
    OptionChange
    | lobby.LetBack
    | lobby.HandOn
    | lobby.DealNow
    | lobby.AnswerWish
    | lobby.EndEvening
)
PlayerRequest = OpenerRequest | lobby.AddBot | lobby.Remove
LobbyRequest = PlayerRequest | lobby.Offer
LobbyMessage = lobby.Lobby | LobbyRequest
ShuffleMessage = shuffle.Propose | shuffle.Commit | shuffle.Draft | shuffle.Sign
ElectionMessage = log.RequestVote | log.Vote | log.TakeOver
SeatMessage = play.Show | play.Refuse | play.Poll | play.PastMoves
ArbiterMessage = play.Play | play.Pass | play.Halt | play.RequestMoves
HostMessage = ArbiterMessage | log.Ack | log.GiveShare | shuffle.Reveal | play.StandInNow
EndMessage = log.Over | log.GiveUp | log.RecordPart
GameMessage = log.Append | ElectionMessage | SeatMessage | HostMessage | EndMessage | play.Away
TableMessage = (
    lobby.Presence
    | lobby.Reach
    | lobby.Results
    | play.Ping
    | play.Pong
    | LobbyMessage
    | ShuffleMessage
    | shuffle.Charter
    | log.RequestCharter
    | log.RequestRecord
    | GameMessage
)
Message = MeshMessage | TableMessage

MESSAGES: MessageReader[Message] = MessageReader(Message)
