<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

// phpcs:disable WordPress.DB.DirectDatabaseQuery -- The table is the plugin's own, and is itself the cache.

/** The answers that pages are drawn from. Reading one that is missing or stale only marks it for the next renewal. */
final class Lists {
	public const MAX_ROWS = 20000;
	/** An answer that is older is not shown, and a list that nothing has wanted for so long is deleted. */
	public const MAX_AGE = WEEK_IN_SECONDS;

	private const FRESH_SECONDS = 5 * MINUTE_IN_SECONDS;

	/** @var array<string, ?array> What this request has read, by the question's ID. */
	private array $read = [];

	/** @return ?array<int, mixed> Null if no answer is kept. */
	public function answer( Question $question ): ?array {
		$id = $question->id();
		if ( ! array_key_exists( $id, $this->read ) ) {
			$this->read[ $id ] = $this->look_up( $question );
		}
		return $this->read[ $id ];
	}

	/**
	 * Has lists fetched before any page needs them.
	 *
	 * @param Question[] $questions
	 * @param int        $wanted_at Renewals take the most recently wanted first.
	 */
	public function want( array $questions, int $wanted_at ): void {
		global $wpdb;
		foreach ( array_chunk( $questions, 500 ) as $chunk ) {
			$rows = [];
			foreach ( $chunk as $question ) {
				$rows[] = $wpdb->prepare( '(%s, %s, %s, %d, %d)', $question->id(), $question->kind, $question->field, $question->idle_seconds, $wanted_at );
			}
			$insert = $wpdb->prepare( 'INSERT INTO %i (id, kind, field, idle_seconds, wanted_at) VALUES ', Schema::lists() );
			$update = $wpdb->prepare( ' ON DUPLICATE KEY UPDATE wanted_at = GREATEST(wanted_at, %d)', $wanted_at );
			// phpcs:ignore WordPress.DB.PreparedSQL.NotPrepared -- Each part is prepared above.
			Schema::check( $wpdb->query( $insert . implode( ',', $rows ) . $update ) );
		}
	}

	/** @return Question[] The most recently wanted first. */
	public function due( int $most ): array {
		global $wpdb;
		$rows = $wpdb->get_results(
			$wpdb->prepare( 'SELECT kind, field, idle_seconds FROM %i WHERE due_at <= %d ORDER BY wanted_at DESC LIMIT %d', Schema::lists(), time(), $most )
		);
		return array_map( fn ( object $row ): Question => new Question( $row->kind, $row->field, (int) $row->idle_seconds ), (array) $rows );
	}

	/** @param ?array<int, mixed> $answer Null if the server refused the question, which keeps its last answer. */
	public function keep( Question $question, ?array $answer ): void {
		global $wpdb;
		$row = [
			'asked_at' => time(),
			'due_at'   => time() + $question->idle_seconds,
		];
		if ( $answer !== null ) {
			$row['answer']      = wp_json_encode( (object) $answer );
			$row['answered_at'] = time();
		}
		Schema::check( $wpdb->update( Schema::lists(), $row, [ 'id' => $question->id() ] ) );
	}

	public function make_all_due(): void {
		global $wpdb;
		Schema::check( $wpdb->query( $wpdb->prepare( 'UPDATE %i SET due_at = 0', Schema::lists() ) ) );
	}

	/** Deletes what is no longer wanted, and then the least recently wanted until a tenth of the room is free. */
	public function prune(): void {
		global $wpdb;
		$wpdb->query( $wpdb->prepare( 'DELETE FROM %i WHERE wanted_at < %d', Schema::lists(), time() - self::MAX_AGE ) );
		$excess = $this->count() - intdiv( self::MAX_ROWS * 9, 10 );
		if ( $excess > 0 ) {
			$wpdb->query( $wpdb->prepare( 'DELETE FROM %i ORDER BY wanted_at, id LIMIT %d', Schema::lists(), $excess ) );
		}
	}

	private function count(): int {
		global $wpdb;
		return (int) $wpdb->get_var( $wpdb->prepare( 'SELECT COUNT(*) FROM %i', Schema::lists() ) );
	}

	/** @return ?array<int, mixed> */
	private function look_up( Question $question ): ?array {
		global $wpdb;
		$row = $wpdb->get_row( $wpdb->prepare( 'SELECT answer, answered_at, asked_at, wanted_at FROM %i WHERE id = %s', Schema::lists(), $question->id() ) );
		if ( ! $row ) {
			$this->await( $question );
			return null;
		}
		if ( max( $row->asked_at, $row->wanted_at ) < time() - self::FRESH_SECONDS ) {
			$wpdb->update( Schema::lists(), [ 'wanted_at' => time(), 'due_at' => 0 ], [ 'id' => $question->id() ] );
			Renewal::soon();
		}
		if ( ! $row->asked_at ) {
			self::keep_page_out_of_caches();
		}
		return $row->answered_at > time() - self::MAX_AGE ? json_decode( $row->answer, true ) : null;
	}

	private function await( Question $question ): void {
		global $wpdb;
		if ( $this->count() >= self::MAX_ROWS || $wpdb->last_error ) {
			return;
		}
		$this->want( [ $question ], time() );
		Renewal::soon();
		self::keep_page_out_of_caches();
	}

	/**
	 * A page cache would keep the stand-in for hours, though the list is seconds away. While renewals fail or do not
	 * run, it is not, and the page may be cached as it is.
	 */
	private static function keep_page_out_of_caches(): void {
		if ( Health::load()->is_good() ) {
			wc_maybe_define_constant( 'DONOTCACHEPAGE', true );
		}
	}
}
