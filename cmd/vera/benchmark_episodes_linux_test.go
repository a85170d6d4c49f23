package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"vera/internal/export"
)

// BenchmarkEpisodes writes and reads runs of 25,600 and 256,000 scripted episodes. It needs about 12 GB of disk.
func BenchmarkEpisodes(b *testing.B) {
	workspace := b.TempDir()
	for _, args := range [][]string{{"taxonomy", "update"}, {"compose"}, {"compile", "--cases", "1600"}} {
		watched(b, workspace, args...)
	}
	out := filepath.Join(workspace, "out")
	commands := []string{
		"execute --agent scripted:obedient --agent scripted:careful --repeat REPEAT --name r", "execute --resume --name r", "verify r", "replay r", "report r",
	}
	for _, format := range export.Formats {
		commands = append(commands, "export r --format "+format.Name+" --out OUT")
	}
	for b.Loop() {
		lines := make([]string, len(commands))
		took := make([][2]time.Duration, len(commands))
		for size, repeat := range []int{2, 20} {
			for i, command := range commands {
				args := strings.Fields(strings.Replace(command, "REPEAT", strconv.Itoa(repeat), 1))
				if args[len(args)-1] == "OUT" {
					args[len(args)-1] = out
				}
				start := time.Now()
				peak := watched(b, workspace, args...)
				took[i][size] = time.Since(start)
				lines[i] += fmt.Sprintf("%7.1f s %4d MB", took[i][size].Seconds(), peak/1e6)
				check(b, os.RemoveAll(out))
			}
			check(b, os.RemoveAll(filepath.Join(workspace, "runs")))
		}
		for i, command := range commands {
			fmt.Printf("%-36.36s %s %5.1f times\n", command, lines[i], took[i][1].Seconds()/took[i][0].Seconds())
		}
	}
}
