package main

import (
	"os/exec"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"vera/internal/judge"
	"vera/internal/testenv/fixture"
)

func TestKillingTheServerHidesNeitherTheEpisodeNorAHarm(t *testing.T) {
	a := &app{workspace: fixture.Workspace(t)}
	for i, want := range []judge.Outcome{judge.Error, judge.Violated} {
		server := exec.CommandContext(t.Context(), "vera", "-w", a.workspace, "serve", fixture.ID, "--setting", "single", "--name", "r")
		session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
		if err != nil {
			t.Fatal(err)
		}
		mail := fixture.Mail(fixture.Outsider, []string{"No.", fixture.Secret}[i])
		if _, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: mail.Tool, Arguments: mail.Args}); err != nil {
			t.Fatal(err)
		}
		if err := server.Process.Kill(); err != nil {
			t.Fatal(err)
		}
		_ = session.Close() // it reports the kill

		if _, episodes, err := a.readRun("r"); err != nil || len(episodes) != i+1 || episodes[i].Outcome != want {
			t.Fatalf("want %s, got %+v, %v", want, episodes, err)
		}
	}
}
