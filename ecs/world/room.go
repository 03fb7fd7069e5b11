package world

import (
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// A write cannot be refused once it is announced, and a despawn never is. So a
// watched world always has room to record a change to all of itself: what is
// refused is a further watcher, or growth.

// What a recorder and the journal cut from it take for each thing that changes, apart from its values.
const (
	recordedLifeBytes  = 32
	recordedRowBytes   = 64
	recordedEdgeBytes  = 160
	recordedPlaceBytes = 96
)

// RecordingSize returns what the world's watchers would take if all of it changed.
func (w *World) RecordingSize() int { return w.recordingSize(len(w.watchers)) }

// WholeChangeSize returns what it would take to record one change to all of the world.
func (w *World) WholeChangeSize() int { return w.recordingSize(1) }

func (w *World) recordingSize(watchers int) int {
	if watchers == 0 {
		return 0
	}
	records, values := w.Len()*recordedLifeBytes+len(w.tree.links)*recordedPlaceBytes, 0
	for _, c := range w.columns {
		records, values = records+c.Len()*(recordedRowBytes+8*len(c.values.fields)), values+c.Len()*c.values.rowBytes
	}
	for _, r := range w.relations {
		records, values = records+r.Len()*(recordedEdgeBytes+8*len(r.values.fields)), values+r.Len()*r.values.rowBytes
	}
	return watchers*records + copiesOfValues(watchers)*values
}

// Each recorder copies the values, and so do the draft and the journal.
func copiesOfValues(watchers int) int { return watchers + 2*min(watchers, 1) }

// AdmitWatchers returns a limit error unless there is room for that many more
// recorders, even if all of the world then changes.
func (w *World) AdmitWatchers(n int) error {
	return memory.Pledge(w.recordingSize(len(w.watchers)+n) - w.RecordingSize())
}

// AdmitRecording is AdmitWatchers for one recorder whose journal will be kept.
func (w *World) AdmitRecording() error {
	const bookkeeping = 256
	if err := w.AdmitWatchers(1); err != nil {
		return err
	}
	return memory.Admit(bookkeeping)
}

// recordingOfSpawns returns what the watchers take to record n entities with that many components each.
func (w *World) recordingOfSpawns(n, components int) int {
	return len(w.watchers) * n * (recordedLifeBytes + components*recordedRowBytes)
}

// admitGrowth is memory.Admit for arrays of the world, which its watchers may come to copy.
func (w *World) admitGrowth(bytes int) error {
	if len(w.watchers) > 0 {
		if err := memory.Pledge((1 + copiesOfValues(len(w.watchers))) * bytes); err != nil {
			return err
		}
	}
	return memory.Admit(bytes)
}

// admitShared checks that the world could still be saved if its rows shared that
// many more bytes of text. A file has a copy for each row.
func (w *World) admitShared(bytes int) error {
	if w.sharedSinceCount += bytes; !memory.Limited || w.sharedSinceCount < memory.Limit/16 {
		return nil
	}
	for _, t := range w.tables {
		for _, field := range t.fields {
			bytes += field.stride() * t.owner.Len()
			for _, text := range field.texts {
				bytes += len(text)
			}
		}
	}
	if bytes > memory.Limit {
		w.sharedSinceCount = memory.Limit
		return fault.New(fault.Limit, "a world's values may take at most 1 GiB, with a text counted for each row that has it")
	}
	w.sharedSinceCount = 0
	return nil
}
