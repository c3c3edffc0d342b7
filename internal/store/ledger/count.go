package ledger

import "context"

// Count adds live views, carts or likes to the metrics. The caller has made sure that they are new.
func (w *Writer) Count(ctx context.Context, events []Entry) error { return w.post(ctx, nil, events) }
