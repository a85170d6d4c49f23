//go:build linux

// The relay is the first process of a sandbox's container. It runs commands for the host, carries their connections
// to it, and reports what they do to files and their tries at the network. It imports the standard library only,
// because it is compiled from source that the vera binary embeds.
//
//	relay init              serve the host on standard input and output
//	relay mcp               bridge MCP on standard input and output to the gateway
//	relay install PROTOCOL  prepare an image
package main

import (
	"errors"
	"fmt"
	"os"

	"vera/execute/internal/sandbox/wire"
)

func main() {
	switch args := os.Args[1:]; {
	case len(args) == 1 && args[0] == "init":
		must(serve())
	case len(args) == 1 && args[0] == "mcp":
		must(runBridge(wire.GatewayURL, os.Stdin, os.Stdout))
	case len(args) == 2 && args[0] == "install":
		must(install(args[1]))
	default:
		must(errors.New("usage: relay mcp"))
	}
}

// must ends the relay, and the container with it. To go on half blind would pass for an agent that did nothing.
func must(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "relay:", err)
		os.Exit(1)
	}
}
