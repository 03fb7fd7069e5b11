package tests

import (
	"bufio"
	"os"
	"os/exec"
	"regexp"
	"testing"
)

// The server is started as `make run` starts it.
func TestServerPrintsALoopbackAddressThatWorks(t *testing.T) {
	server := exec.Command("node", "../tools/serve/main.ts", site, "0")
	server.Stderr = os.Stderr
	output, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	stopServers = append(stopServers, func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})

	line, err := bufio.NewReader(output).ReadString('\n')
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line)
	if address == "" {
		t.Fatalf("the server printed %q (%v), want its address", line, err)
	}
	chromium.Open(t, address).AwaitText("#title", "Meadow")
}
