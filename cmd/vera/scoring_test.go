package main

import (
	"errors"
	"testing"

	"vera/internal/llm"
)

func TestScoresThatWerePaidForAndNotSavedAreReported(t *testing.T) {
	unsaved := errors.New("the disk is full")
	if err := stoppedScoring(llm.ErrBudget, unsaved); !errors.Is(err, unsaved) || !errors.Is(err, llm.ErrBudget) {
		t.Errorf("a stop at --max-cost gives %v", err)
	}
}
