<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** How the last renewal went. */
final class Health {
	public const OPTION = 'shelfrank_health';

	/** Renewals run every five minutes, or as often as the host runs WordPress's scheduled tasks. */
	public const OVERDUE_SECONDS = 30 * MINUTE_IN_SECONDS;

	public int $succeeded_at = 0;
	/** When the lists of all products and categories were last marked as wanted. */
	public int $foreseen_at  = 0;
	public ?Failure $failure = null;

	public static function load(): self {
		$kept                 = (array) get_option( self::OPTION, [] );
		$health               = new self();
		$health->succeeded_at = $kept['succeeded_at'] ?? 0;
		$health->foreseen_at  = $kept['foreseen_at'] ?? 0;
		$health->failure      = isset( $kept['failure'] ) ? new Failure( ...$kept['failure'] ) : null;
		return $health;
	}

	public function save(): void {
		$kept = [
			'succeeded_at' => $this->succeeded_at,
			'foreseen_at'  => $this->foreseen_at,
			'failure'      => $this->failure ? [ $this->failure->kind, $this->failure->getMessage() ] : null,
		];
		update_option( self::OPTION, $kept, false );
	}

	public function is_good(): bool {
		return ! $this->failure && $this->succeeded_at > time() - self::OVERDUE_SECONDS;
	}
}
