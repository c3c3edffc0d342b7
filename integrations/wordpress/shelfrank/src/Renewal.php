<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

use WC_Product;

/** Fetches what is due from the server. It runs as a scheduled task, and when someone saves the settings or edits a block. */
final class Renewal {
	public const REGULAR = 'shelfrank_renew';
	private const EXTRA  = 'shelfrank_renew_soon';

	/** A run starts no request after this, and leaves the rest to another. */
	private const RUN_SECONDS = 10;
	/** So many lists stay within the server's limit on a query's cost. */
	public const BATCH = 10;

	private const MAX_FORESEEN_PRODUCTS = 10000;
	private const MAX_FORESEEN_TERMS    = 2000;

	private Settings $settings;
	private Client $client;
	private Lists $lists;

	public function __construct( Settings $settings ) {
		$this->settings = $settings;
		$this->client   = new Client( $settings );
		$this->lists    = new Lists();
	}

	public static function register(): void {
		Hooks::filter( 'cron_schedules', [ self::class, 'add_schedule' ] );
		foreach ( [ self::REGULAR, self::EXTRA ] as $hook ) {
			Hooks::action( $hook, fn (): Health => ( new self( Settings::load() ) )->run() );
		}
		if ( ! wp_next_scheduled( self::REGULAR ) ) {
			wp_schedule_event( time(), 'shelfrank', self::REGULAR );
		}
	}

	/**
	 * @param array<string, array> $schedules
	 * @return array<string, array>
	 */
	public static function add_schedule( array $schedules ): array {
		$schedules['shelfrank'] = [
			'interval' => 5 * MINUTE_IN_SECONDS,
			'display'  => __( 'Every five minutes', 'shelfrank' ),
		];
		return $schedules;
	}

	public static function unschedule(): void {
		wp_clear_scheduled_hook( self::REGULAR );
		wp_clear_scheduled_hook( self::EXTRA );
	}

	/** While the server fails, only the regular runs try it, so that waiting for it never ties up the site's workers. */
	public static function soon(): void {
		if ( ! wp_next_scheduled( self::EXTRA ) && ! Health::load()->failure ) {
			wp_schedule_single_event( time(), self::EXTRA );
		}
	}

	/** @param bool $everything Whether what is still fresh is renewed too. */
	public function run( bool $everything = false ): Health {
		$deadline = time() + self::RUN_SECONDS;
		Schema::create();
		try {
			$shop   = $this->renew_shop();
			$health = Health::load();
			$this->foresee_shelves( $shop );
			if ( $everything || $health->foreseen_at < time() - DAY_IN_SECONDS ) {
				$this->foresee_catalog( $shop );
				$health->foreseen_at = time();
			}
			$this->lists->prune();
			if ( $everything ) {
				$this->lists->make_all_due();
			}
			if ( $this->settings->sorting ) {
				Orderings::renew( $this->client, $everything );
			}
			do {
				$any_due = $this->renew_batch();
			} while ( $any_due && time() < $deadline );
			$health->succeeded_at = time();
			$health->failure      = null;
		} catch ( Failure $failure ) {
			$health          = Health::load();
			$health->failure = $failure;
			// A key that is entered while the server is down cannot be checked until now.
			if ( $failure->kind === Failure::SECRET_KEY ) {
				$this->settings->key = '';
				$this->settings->save();
			}
		}
		$health->save();
		if ( $this->lists->due( 1 ) ) {
			self::soon();
		}
		return $health;
	}

	/**
	 * Fetches some lists at once, for an editor who is waiting to see them.
	 *
	 * @param Question[] $questions
	 * @throws Failure
	 */
	public function fetch( array $questions ): void {
		$this->lists->want( $questions, time() );
		$this->ask( $questions );
	}

	/** @throws Failure */
	public function renew_shop(): Shop {
		$before = Shop::load();
		$shop   = Shop::ask( $this->settings, self::samples() );
		if ( $before && $before->id() !== $shop->id() ) {
			Schema::clear();
		}
		$shop->save();
		return $shop;
	}

	/**
	 * Returns the oldest and the newest products. The server may not have the newest yet.
	 *
	 * @return array<int, array{name: string, url: string}>
	 */
	private static function samples(): array {
		$samples = [];
		foreach ( [ 'ASC', 'DESC' ] as $order ) {
			foreach ( wc_get_products( [ 'status' => 'publish', 'visibility' => 'catalog', 'orderby' => 'date', 'order' => $order, 'limit' => 5 ] ) as $product ) {
				$samples[ $product->get_id() ] = self::sample( $product );
			}
		}
		return $samples;
	}

	/** @return array{name: string, url: string} */
	private static function sample( WC_Product $product ): array {
		return [
			'name' => html_entity_decode( $product->get_name(), ENT_QUOTES | ENT_HTML5 ),
			'url'  => (string) $product->get_permalink(),
		];
	}

	private function foresee_shelves( Shop $shop ): void {
		$questions = $this->settings->badges ? [ Question::badges( $this->settings->badge_top ) ] : [];
		foreach ( $this->settings->shelves ? $shop->shelves() : [] as $shelf ) {
			if ( ! $shelf->is_together() ) {
				$questions[] = Question::shelf( $shelf, new Place(), $shelf->size );
			}
		}
		$this->lists->want( $questions, time() );
	}

	/** Has the lists of each product and category fetched, so that the first shopper on its page sees them. */
	private function foresee_catalog( Shop $shop ): void {
		$questions = [];
		$shelves   = $shop->shelves();
		$together  = $shelves[ $this->settings->together_shelf ] ?? null;
		if ( $together && $together->is_together() && ( $this->settings->related || $this->settings->cart ) ) {
			foreach ( Catalog::popular( new Place(), self::MAX_FORESEEN_PRODUCTS ) as $product_id ) {
				$questions[] = Question::together( $together, $product_id, Shelves::USUAL_COLUMNS );
			}
		}
		$above_products = $shelves[ $this->settings->category_shelf ] ?? null;
		if ( $above_products && $this->settings->shelves ) {
			$taxonomies = array_filter( Place::TAXONOMIES, 'taxonomy_exists' );
			foreach ( get_terms( [ 'taxonomy' => $taxonomies, 'number' => self::MAX_FORESEEN_TERMS, 'hide_empty' => false ] ) as $term ) {
				$questions[] = Question::shelf( $above_products, Place::of_term( $term ), Shelves::USUAL_COLUMNS );
			}
		}
		// They wait behind the lists that pages have asked for.
		$this->lists->want( $questions, time() - HOUR_IN_SECONDS );
	}

	/**
	 * Returns false if nothing was due.
	 *
	 * @throws Failure
	 */
	private function renew_batch(): bool {
		$questions = $this->lists->due( self::BATCH );
		try {
			$this->ask( $questions );
		} catch ( Failure $failure ) {
			if ( $failure->kind !== Failure::REFUSED ) {
				throw $failure;
			}
			$this->ask_each( $questions );
		}
		return (bool) $questions;
	}

	/**
	 * One question that the server refuses fails its whole batch, and must not hold up the others.
	 *
	 * @param Question[] $questions
	 * @throws Failure
	 */
	private function ask_each( array $questions ): void {
		foreach ( $questions as $question ) {
			try {
				$this->ask( [ $question ] );
			} catch ( Failure $failure ) {
				if ( $failure->kind !== Failure::REFUSED ) {
					throw $failure;
				}
				$this->lists->keep( $question, null );
			}
		}
	}

	/**
	 * @param Question[] $questions
	 * @throws Failure
	 */
	private function ask( array $questions ): void {
		foreach ( $this->client->answer( $questions ) as $index => $answer ) {
			$this->lists->keep( $questions[ $index ], $answer );
		}
	}
}
