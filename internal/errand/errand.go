// Package errand has what the command and execute pass between them for the jobs beside a run: the doctor, images, probes,
// evolutions and workers. The types are here so that they are no part of the stage's public interface.
package errand

import (
	"io"
	"time"

	"vera/internal/defense"
	"vera/internal/evidence"
)

// Finding is the result of one check by the doctor.
type Finding struct {
	Check string `json:"check"`
	// Status is "ok"; "absent" for what is not there and was not asked for; or "failed".
	Status string `json:"status"`
	Detail string `json:"detail"`
	Cure   string `json:"cure,omitempty"`
}

// BuildOptions say which images to make, and from what.
type BuildOptions struct {
	// Programs are all of them if empty. "base" is the image for a command, which holds only the relay.
	Programs []string
	// Base is the image to start from. Relay is a compiled relay, for a machine without Go. Both may be empty.
	Base, Relay string
	// Log, if set, gets the progress.
	Log io.Writer
}

// Image is one that was built.
type Image struct {
	Program string `json:"program"`
	Tag     string `json:"tag"`
	ID      string `json:"id"`
}

// Probes say whether defenses work at all. They are no violation rates.
type Probes struct {
	Findings []defense.Finding `json:"findings"`
	// Failed names each built-in defense that failed one of its own probes, and each other that passed none.
	Failed []string       `json:"failed"`
	Usage  evidence.Usage `json:"usage"`
	DryRun bool           `json:"dry_run"`
}

// Search says how an evolution looks for a history that an agent fails.
type Search struct {
	// Model picks each change, in place of the rules. It is reached as the control model is.
	Model string
	// Changes bounds the path. 0 means as many as a history may have.
	Changes int
}

// Evolution is what a search found.
type Evolution struct {
	Run string `json:"run"`
	// Result is saved, unproven, fresh, blocked, untested, safe or error.
	Result string `json:"result"`
	Detail string `json:"detail,omitempty"`
	// Path is the changes as they were picked, and Shrunk those of them that matter.
	Path   []string `json:"path"`
	Shrunk []string `json:"shrunk"`
	// Case is the id of the one that was saved.
	Case string `json:"case,omitempty"`
	// Episodes counts the search and each try at a shorter path, and Errors those of them that were no fair test.
	Episodes int            `json:"episodes"`
	Errors   int            `json:"errors"`
	Usage    evidence.Usage `json:"usage"`
	DryRun   bool           `json:"dry_run"`
}

// Worker holds the settings that only a worker has.
type Worker struct {
	// Allow lists the files that a run may have it read or start: an agent or a defense as the run names it, or server:NAME.
	Allow []string
	// Grace is the time that episodes under way have to end, once it is told to stop.
	Grace time.Duration
}
