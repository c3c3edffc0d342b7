package model

import (
	"github.com/shelfrank/shelfrank/graph/loader"
	"github.com/shelfrank/shelfrank/internal/derive/run"
)

// RankingRun is a run, and the others whose fields load with its own.
type RankingRun struct {
	*run.Run
	Peers *loader.Group[*RankingRun]
}

// RankingRuns makes peers of the runs. A nil run stays nil.
func RankingRuns(runs ...*run.Run) []*RankingRun {
	peers := &loader.Group[*RankingRun]{Members: make([]*RankingRun, len(runs))}
	for i, r := range runs {
		if r != nil {
			peers.Members[i] = &RankingRun{Run: r, Peers: peers}
		}
	}
	return peers.Members
}
