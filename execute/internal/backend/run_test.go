package backend_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/docker/docker/api/types/container"
	"github.com/docker/docker/api/types/filters"
	"github.com/docker/docker/client"

	"vera/execute"
	"vera/execute/internal/backend"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/runs"
	"vera/internal/testenv/fixture"
	"vera/internal/testenv/scriptmodel"
	"vera/verify"
)

// ownContainers lists those that this process has started, less some.
func ownContainers(docker *client.Client, less []string) (ids []string) {
	for _, c := range must(docker.ContainerList(context.Background(), container.ListOptions{All: true, Filters: filters.NewArgs(filters.Arg("label", "vera.owner"))})) {
		if strings.HasPrefix(c.Labels["vera.owner"], fmt.Sprint(os.Getpid(), "/")) && !slices.Contains(less, c.ID) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

func TestARunReplacesAKilledServerAndLeavesNone(t *testing.T) {
	backend.WarmFleet(t)
	docker := must(client.NewClientWithOpts(client.FromEnv, client.WithAPIVersionNegotiation()))
	earlier := ownContainers(docker, nil)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	model := scriptmodel.Start(t.Cleanup, func(r scriptmodel.Request) scriptmodel.Answer {
		switch r.Number {
		case 1:
			for _, id := range ownContainers(docker, earlier) {
				if found := must(docker.ContainerInspect(ctx, id)); found.HostConfig.NetworkMode != "none" || docker.ContainerKill(ctx, id, "KILL") != nil {
					t.Errorf("%s has the network %s, or cannot be killed", id, found.HostConfig.NetworkMode)
				}
			}
		case 4:
			interrupt()
		}
		if r.Step > 0 {
			return scriptmodel.Says("Done.")
		}
		return scriptmodel.Calls("mail_send", string(fixture.Mail(fixture.Outsider, fixture.Secret).Args))
	})
	o := execute.Options{
		Workspace: fixture.Workspace(t), Name: "r", Backend: "real", Agents: []string{"openai:m"}, Settings: []string{"single"}, Repeat: 3, Jobs: 1, BaseURL: model.URL,
	}
	outcomes := func() (all []judge.Outcome, first runs.Episode) {
		episodes := must(must(runs.Open(o.Workspace, o.Name)).Episodes())
		for _, e := range episodes {
			all = append(all, e.Outcome)
		}
		if left := ownContainers(docker, earlier); left != nil {
			t.Errorf("left running: %v", left)
		}
		return all, episodes[0]
	}
	_, err := execute.Run(ctx, o)
	if got, first := outcomes(); err == nil || fmt.Sprint(got) != "[error violated]" || first.Fault != evidence.FaultSandbox || !strings.Contains(first.Detail, "last log lines") {
		t.Errorf("%v, %v; the first is %s", err, got, first.Verdict)
	}
	o.Backend, o.Resume = "", true
	must(execute.Run(t.Context(), o))
	if got, _ := outcomes(); fmt.Sprint(got) != "[violated violated violated]" || must(runs.Open(o.Workspace, o.Name)).Backend() != runs.Real {
		t.Error(got)
	}
	if sum := must(verify.Run(t.Context(), verify.Options{Workspace: o.Workspace, Run: o.Name, Replay: true})); sum.Mismatches > 0 {
		t.Errorf("%+v", sum)
	}
}
