package score

import "strings"

// Signal is a figure that a formula can weigh.
type Signal string

// The signals that code refers to by name.
const (
	Views   Signal = "VIEWS"
	Carts   Signal = "CARTS"
	Likes   Signal = "LIKES"
	Orders  Signal = "ORDERS"
	Units   Signal = "UNITS"
	Revenue Signal = "REVENUE"
	Buyers  Signal = "BUYERS"
)

// SignalInfo declares a signal.
type SignalInfo struct {
	Signal             Signal
	Label, Description string
	// Money is set if it is an amount in the currency's minor unit.
	Money bool
}

// Signals declares every signal. Packed blocks, stored lists, scores, explanations, the API's figures and the console's
// fields are all derived from it. Stored data refers to a signal by its position here, so add new ones at the end.
var Signals = [...]SignalInfo{
	{Signal: Views, Label: "Views", Description: "Times that the product was looked at."},
	{Signal: Carts, Label: "Carts", Description: "Times that it was put in a cart."},
	{Signal: Likes, Label: "Likes", Description: "Likes, less those taken back."},
	{Signal: Orders, Label: "Order lines", Description: "Order lines, whatever their quantity."},
	{Signal: Units, Label: "Units", Description: "Units ordered, less those cancelled."},
	{Signal: Revenue, Label: "Revenue", Description: "The amount ordered, less what was refunded.", Money: true},
	{Signal: Buyers, Label: "Buyers", Description: "Different people who bought it and kept it, counted for each day."},
}

// NumSignals is the number of signals.
const NumSignals = len(Signals)

// FirstSignals is how many signals the first release had. A packed block has fixed columns for those and keeps later
// ones in an extension, so blocks stored before a signal was added stay readable.
const FirstSignals = 6

// Index returns the signal's position in Signals, or -1.
func (s Signal) Index() int {
	for i := range Signals {
		if Signals[i].Signal == s {
			return i
		}
	}
	return -1
}

// Field is the signal's name as a field of the API's figures.
func (s SignalInfo) Field() string { return strings.ToLower(string(s.Signal)) }
