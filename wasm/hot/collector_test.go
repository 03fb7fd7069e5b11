//go:build js && wasm

package hot

import (
	"runtime"
	"strconv"
	"testing"
)

// withClock gives the collector a clock that moves by step whenever it is read.
func withClock(t *testing.T, step int64) {
	t.Helper()
	var now int64
	collector = feeder{now: func() int64 { now += step; return now }}
	t.Cleanup(func() { collector = feeder{now: nanotime} })
}

var garbage []byte

func TestCallsEndACollectionInManySlices(t *testing.T) {
	withClock(t, 0)
	texts := make([]string, 400_000)
	for i := range texts {
		texts[i] = "the text of row " + strconv.Itoa(i)
	}
	runtime.GC()
	for !writeBarrier.enabled {
		garbage = make([]byte, 1024)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	const fewest, most = 5, 2000
	for writeBarrier.enabled && collector.calls < most*callsPerFeed {
		tendCollector()
	}
	runtime.ReadMemStats(&after)
	if feeds := collector.calls / callsPerFeed; feeds < fewest || feeds >= most || after.NumGC != before.NumGC+1 {
		t.Errorf("%d feeds ended %d collections, want one in %d to %d", feeds, after.NumGC-before.NumGC, fewest, most)
	}
	runtime.KeepAlive(texts)
}

func TestCallsOutsideACollectionDoNothing(t *testing.T) {
	withClock(t, 0)
	runtime.GC()
	for range 4 * callsPerFeed {
		tendCollector()
	}
	if collector.calls != 0 || collector.garbage != nil {
		t.Errorf("%d calls were counted, or the collector was fed", collector.calls)
	}
}

func TestFeedsTakeASmallShareOfTheTime(t *testing.T) {
	withClock(t, 1)
	feeds := 0
	for range 10 * restPerFeed * callsPerFeed {
		if collector.countCall(); collector.garbage != nil {
			feeds, collector.garbage = feeds+1, nil
		}
	}
	if feeds != 10 {
		t.Errorf("there were %d feeds, want 10", feeds)
	}
}
