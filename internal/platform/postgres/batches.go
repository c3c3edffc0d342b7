package postgres

// InBatches repeats a clean-up statement that handles at most size rows, until it finds fewer.
// Each batch commits alone, so none holds locks for long and an interrupted clean-up keeps its work.
func InBatches(size int32, batch func(size int32) (rows int64, err error)) error {
	for {
		if rows, err := batch(size); err != nil || rows < int64(size) {
			return err
		}
	}
}
