package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"path/filepath"
)

const operatorPassword = "a-password-for-benchmarks"

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 8, DisableCompression: true}}

type variables = map[string]any

func graphQL(query string, vars variables) []byte {
	body, _ := json.Marshal(variables{"query": query, "variables": vars})
	return body
}

// post sends a GraphQL request, and returns the whole response, which must have no errors.
func (p *process) post(ctx context.Context, key string, body []byte) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+p.address+"/graphql", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Authorization", "Bearer "+key)
	answer, err := send(req)
	if err == nil && !succeeded(answer) {
		err = fmt.Errorf("%.200s\nfailed: %.500s", body, answer)
	}
	return answer, err
}

func succeeded(answer []byte) bool {
	return bytes.HasPrefix(answer, []byte(`{"data":{`)) && !bytes.Contains(answer, []byte(`"errors":`))
}

// ask is post, with the response's data decoded.
func (p *process) ask(ctx context.Context, key string, body []byte, data any) error {
	answer, err := p.post(ctx, key, body)
	if err != nil {
		return err
	}
	return json.Unmarshal(answer, &struct{ Data any }{data})
}

func (p *process) operatorGet(ctx context.Context, path string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+p.address+path, nil)
	if err != nil {
		return nil, err
	}
	req.SetBasicAuth("operator", operatorPassword)
	return send(req)
}

func send(req *http.Request) ([]byte, error) {
	resp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}

// profile saves the server's CPU profile of the next seconds, if profiles are wanted.
func (l *lab) profile(ctx context.Context, server *process, name string, seconds int) (wait func()) {
	saved := make(chan struct{})
	go func() {
		defer close(saved)
		if l.profiles == "" {
			return
		}
		data, err := server.operatorGet(ctx, fmt.Sprint("/debug/pprof/profile?seconds=", seconds))
		if err == nil {
			err = os.WriteFile(filepath.Join(l.profiles, name+".pprof"), data, 0o600)
		}
		if err != nil {
			log.Print("no profile: ", err)
		}
	}()
	return func() { <-saved }
}
