<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** What the server last said of the key's shop. */
final class Shop {
	public const OPTION = 'shelfrank_shop';

	/** @var array{id: string, slug: string, tracking: bool, connection: string, shelves: array[]} */
	private array $facts;

	/** @param array<string, mixed> $facts */
	private function __construct( array $facts ) {
		$this->facts = $facts;
	}

	/** Returns null until a server has answered. */
	public static function load(): ?self {
		$facts = get_option( self::OPTION );
		return is_array( $facts ) ? new self( $facts ) : null;
	}

	public function save(): void {
		update_option( self::OPTION, $this->facts, true );
	}

	/**
	 * Asks the server, and makes sure that the key is a storefront key of this site's shop.
	 *
	 * @param array<int, array{name: string, url: string}> $samples Some of this site's products, by post ID.
	 * @throws Failure
	 */
	public static function ask( Settings $settings, array $samples ): self {
		$ids  = wp_json_encode( array_map( 'strval', array_keys( $samples ) ) );
		$data = ( new Client( $settings ) )->query(
			"{ role shop { id slug tracking } shelfSummaries { handle title list size } productsById(ids: $ids) { id name url } }"
		);
		if ( Json::text( $data['role'] ?? null ) !== 'STOREFRONT' ) {
			throw new Failure( Failure::SECRET_KEY );
		}
		$shop = new self(
			[
				'id'         => Json::text( $data['shop']['id'] ?? null ),
				'slug'       => Json::text( $data['shop']['slug'] ?? null ),
				'tracking'   => ( $data['shop']['tracking'] ?? null ) === true,
				'connection' => self::digest( $settings ),
				'shelves'    => array_map( [ self::class, 'read_shelf' ], Json::items( $data['shelfSummaries'] ?? null, 100 ) ),
			]
		);
		if ( $samples && ! self::has_any( Json::items( $data['productsById'] ?? null, count( $samples ) ), $samples ) ) {
			throw new Failure( Failure::OTHER_STORE, $shop->slug() );
		}
		return $shop;
	}

	public function id(): string {
		return $this->facts['id'];
	}

	public function slug(): string {
		return $this->facts['slug'];
	}

	/** @return array<string, Shelf> By handle, the standard ones first. */
	public function shelves(): array {
		$shelves = Shelf::standard();
		foreach ( $this->facts['shelves'] as [ $handle, $title, $kind, $size ] ) {
			$shelves[ $handle ] = new Shelf( $handle, $title, $kind, $size, true );
		}
		return $shelves;
	}

	/** Tracking prints the key in pages, so the server must have called this very key a storefront key. */
	public function takes_events( Settings $settings ): bool {
		return $settings->tracking !== Settings::TRACK_NOBODY && $this->facts['tracking'] && $this->facts['connection'] === self::digest( $settings );
	}

	private static function digest( Settings $settings ): string {
		return hash( 'sha256', "$settings->address $settings->key" );
	}

	/**
	 * @param mixed $summary
	 * @return array{string, string, string, int}
	 */
	private static function read_shelf( $summary ): array {
		$handle = Json::text( $summary['handle'] ?? null );
		Json::expect( Shelf::is_handle( $handle ) );
		return [
			$handle,
			Json::text( $summary['title'] ?? null ),
			Json::text( $summary['list'] ?? null ),
			Json::number( $summary['size'] ?? null, 1, Shelf::MAX_SIZE ),
		];
	}

	/**
	 * Another store has a product 12 too, so the name or the link must agree. A staging copy has the same names.
	 *
	 * @param mixed[]                                      $products The server's, with null for one that it lacks.
	 * @param array<int, array{name: string, url: string}> $samples
	 */
	private static function has_any( array $products, array $samples ): bool {
		foreach ( array_filter( $products ) as $product ) {
			$sample = $samples[ Json::post_id( $product['id'] ?? null ) ] ?? null;
			if ( $sample && ( $sample['name'] === ( $product['name'] ?? null ) || $sample['url'] === ( $product['url'] ?? null ) ) ) {
				return true;
			}
		}
		return false;
	}
}
