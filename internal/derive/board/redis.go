package board

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
)

// Scores are stored negated, so that ZRANGE gives the best first with ties in ascending order of ID. ZREVRANGE would
// reverse the ties too.

// batchSize is how many members of a whole board go in one command, so that Redis serves others in between.
const batchSize = 2000

// stamp is the snapshot that a board equals.
type stamp dbgen.SnapshotNowRow

func (s stamp) String() string {
	encoded, _ := json.Marshal(s) // Two strings and a time.
	return string(encoded)
}

// The set's size is stored beside its stamp. If the two sizes differ, Redis has evicted the set or someone has edited
// it.
const stampIsIntact = `
	local stamp = redis.call('HMGET', KEYS[2], 'stamp', 'size')
	local intact = tonumber(stamp[2]) == redis.call('ZCARD', KEYS[1])`

const restamp = `
	redis.call('HSET', KEYS[2], 'stamp', ARGV[1], 'size', redis.call('ZCARD', KEYS[1]))
	redis.call('PEXPIRE', KEYS[1], ARGV[2])
	redis.call('PEXPIRE', KEYS[2], ARGV[2])`

var peekScript = redis.NewScript(stampIsIntact + `
	return {stamp[1] or '', intact and '' or 'damaged'}`)

// advanceScript's ARGV are the new stamp, the lifetime, the old stamp, the number of entries to read and the number of
// changes. Then come a member and a score for each change, where an empty score removes the member, and last the
// members whose ranks are wanted.
var advanceScript = redis.NewScript(stampIsIntact + `
	if stamp[1] ~= ARGV[3] or not intact then return false end
	local asked = 6 + 2 * tonumber(ARGV[5])
	for i = 6, asked - 1, 2 do
		if ARGV[i + 1] == '' then redis.call('ZREM', KEYS[1], ARGV[i]) else redis.call('ZADD', KEYS[1], ARGV[i + 1], ARGV[i]) end
	end
	if ARGV[1] ~= ARGV[3] then` + restamp + `
	end
	local answer = {}
	if ARGV[4] ~= '0' then answer = redis.call('ZRANGE', KEYS[1], 0, tonumber(ARGV[4]) - 1, 'WITHSCORES') end
	for i = asked, #ARGV do answer[#answer + 1] = tostring(redis.call('ZRANK', KEYS[1], ARGV[i]) or -1) end
	return answer`)

// KEYS[3] is the set that was built. ARGV: stamp, lifetime, size.
var installScript = redis.NewScript(`
	if redis.call('ZCARD', KEYS[3]) ~= tonumber(ARGV[3]) then return redis.error_reply('the new board was lost') end
	redis.call('UNLINK', KEYS[1], KEYS[2])
	if ARGV[3] ~= '0' then redis.call('RENAME', KEYS[3], KEYS[1]) end` + restamp + `
	return {}`)

var (
	errNoBoard = errors.New("the board is missing or too far behind")
	errDrifted = errors.New("the board differs from PostgreSQL")
	errMoved   = errors.New("another reader moved the board")
)

func (b *board) keys() []string { return []string{b.key, b.key + ":stamp"} }

// peek returns the board's stamp, as stored and as read.
func (b *board) peek(ctx context.Context) (stored string, s stamp, err error) {
	reply, err := b.run(ctx, peekScript, b.keys())
	switch {
	case err != nil:
		return "", s, err
	case json.Unmarshal([]byte(reply[0]), &s) != nil:
		return "", s, errNoBoard
	case reply[1] != "":
		return "", s, errDrifted
	}
	return reply[0], s, nil
}

// advance applies the changes if the board still has the old stamp, and in the same atomic step
// reads its first entries, as members and scores, then the ranks from 0 of some members.
func (b *board) advance(ctx context.Context, oldStamp, newStamp string, changes []change, top int, ranksOf []string) ([]string, error) {
	args := []any{newStamp, lifetime.Milliseconds(), oldStamp, top, len(changes)}
	for _, m := range changes {
		value := ""
		if m.listed {
			value = strconv.FormatFloat(-m.score, 'g', -1, 64)
		}
		args = append(args, m.id, value)
	}
	for _, id := range ranksOf {
		args = append(args, id)
	}
	return b.run(ctx, advanceScript, b.keys(), args...)
}

// install replaces the board. It may replace a newer one: readers then bring it forward again.
func (b *board) install(ctx context.Context, s stamp, members []engine.Scored) error {
	draft := b.key + ":draft:" + rand.Text()
	for batch := range slices.Chunk(members, batchSize) {
		scored := make([]redis.Z, len(batch))
		for i, m := range batch {
			scored[i] = redis.Z{Score: -m.Score, Member: m.ID}
		}
		if err := b.redis.Do(ctx, func(ctx context.Context, client redis.UniversalClient) error {
			pipe := client.TxPipeline()
			pipe.ZAdd(ctx, draft, scored...)
			pipe.PExpire(ctx, draft, buildTimeout)
			_, err := pipe.Exec(ctx)
			return err
		}); err != nil {
			return err
		}
	}
	_, err := b.run(ctx, installScript, append(b.keys(), draft), s.String(), lifetime.Milliseconds(), len(members))
	return err
}

// run runs a script. A nil reply (errMoved) or a key of the wrong type (errDrifted) is a fault of this one board, and
// so is kept from the breaker, which would take it for an outage of Redis.
func (b *board) run(ctx context.Context, script *redis.Script, keys []string, args ...any) (reply []string, verdict error) {
	err := b.redis.Do(ctx, func(ctx context.Context, client redis.UniversalClient) (err error) {
		reply, err = script.Run(ctx, client, keys, args...).StringSlice()
		switch {
		case errors.Is(err, redis.Nil):
			verdict = errMoved
		case redis.HasErrorPrefix(err, "WRONGTYPE"):
			verdict = errDrifted
		default:
			return err
		}
		return nil
	})
	return reply, cmp.Or(err, verdict)
}
