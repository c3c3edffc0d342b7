-- What v0.2.0 stored of the files beside this, in order, and of some states and live events. It adds a shop to that release's database.
INSERT INTO public.shops OVERRIDING SYSTEM VALUE VALUES
	(2, '5963c9dd-5ea4-4843-a8d0-006162e1372f', 'edited', 'UTC', 'USD', 2, 1, false, NULL, NULL, '2026-12-31 17:23:57.645991+00', false);
INSERT INTO public.catalog_state VALUES
	(2, 10, 0);
INSERT INTO public.event_ids VALUES
	(2, '08c68188-f163-542a-9e14-e6b902f5c35b', '2026-12-31 17:23:59.920881+00'),
	(2, 'ed109c90-0e1d-4f32-a089-528895b96c60', '2026-12-31 17:23:59.920881+00'),
	(2, '7113d81e-508a-cb50-825f-7cd95c149285', 'infinity'),
	(2, '0caa8ee2-cd90-6d44-bf13-f781d833e648', '2026-12-31 17:24:01.276935+00'),
	(2, '1617a79b-ced8-094a-2c01-1acd8d03557c', '2026-12-31 17:24:01.276935+00');
INSERT INTO public.imports VALUES
	(2, 1, '2026-12-31 17:23:58.849844+00', '', '1.csv', 1, 9, 0, '2025-03-03', '2025-03-04', NULL, NULL, '{0}', '{"Added": 9, "Moved": 0, "Edited": 0, "Changed": 0, "Markets": 0, "Trimmed": 0, "Overtaken": 0, "Withdrawn": 0, "Duplicates": 0, "KnownRefunds": 0}'),
	(2, 2, '2026-12-31 17:24:00.262982+00', '', '2.csv', 1, 6, 4, '2025-03-02', '2025-03-03', NULL, NULL, '{0}', '{"Added": 6, "Moved": 0, "Edited": 1, "Changed": 0, "Markets": 0, "Trimmed": 1, "Overtaken": 0, "Withdrawn": 0, "Duplicates": 4, "KnownRefunds": 0}'),
	(2, 3, '2026-12-31 17:24:01.276935+00', '', '3.csv', 1, 2, 0, '2025-03-03', '2025-03-03', NULL, NULL, '{0}', '{"Added": 2, "Moved": 0, "Edited": 0, "Changed": 0, "Markets": 0, "Trimmed": 0, "Overtaken": 0, "Withdrawn": 0, "Duplicates": 0, "KnownRefunds": 0}');
INSERT INTO public.ledger VALUES
	(2, '1ea2ba44-8ec3-44bb-17f5-ee6eeaa596e4', 1, '2025-03-02 12:00:00+00', 2, 200, '2025-03-02', NULL, NULL, NULL, false, 'ORDER', 'BAG', NULL, 'cancelled', NULL, 0, -5646250216730791337, '2025-03-02', NULL, NULL),
	(2, 'ac60b3d9-d820-3d95-45ce-e4e1cd7b5409', 1, '2025-03-06 12:00:00+00', 2, 200, '2025-03-06', '2025-03-02', '2025-03-02 12:00:00+00', NULL, true, 'CANCEL', 'BAG', NULL, 'cancelled', NULL, 0, -5646250216730791337, '2025-03-02', '2025-03-02 12:00:00+00', NULL),
	(2, '1d6f5953-06ef-5243-9a1c-bcdd23fd92d7', 1, '2025-03-02 12:00:00+00', 2, 1200, '2025-03-02', NULL, NULL, NULL, false, 'ORDER', 'BOX', 'cy', 'stated', NULL, 1, 3482137435810503841, '2025-03-02', NULL, NULL),
	(2, 'c009e1cf-5386-9aab-4ee1-dffc018a960c', 1, '2025-03-05 12:00:00+00', 1, 600, '2025-03-05', '2025-03-02', '2025-03-02 12:00:00+00', NULL, false, 'CANCEL', 'BOX', 'cy', 'stated', NULL, 1, 3482137435810503841, '2025-03-02', '2025-03-02 12:00:00+00', NULL),
	(2, '9eb194e0-cdae-59ae-2f34-8a25ebe1d77f', 1, '2025-03-03 15:00:00+00', 1, 100, '2025-03-03', NULL, NULL, 1, false, 'ORDER', 'TIN', NULL, NULL, NULL, 2, 2895840511567686549, '2025-03-03', NULL, NULL),
	(2, '85fa5f4b-dedc-9f08-ac6e-a055a7859535', 1, '2025-03-03 14:00:00+00', 1, 800, '2025-03-03', NULL, NULL, 1, false, 'ORDER', 'JUG', NULL, '007', NULL, 3, -3730518914244051653, '2025-03-03', NULL, NULL),
	(2, 'c6343bc3-b50a-0932-6bc4-f2a6a99b6e07', 1, '2025-03-03 13:00:00+00', 1, 0, '2025-03-03', NULL, NULL, 1, false, 'ORDER', 'OFF', NULL, 'discount', NULL, 4, 4483045320071665823, '2025-03-03', NULL, NULL),
	(2, '323d5d12-e6d4-1310-a5bd-9678b5a18b95', 1, '2025-03-03 13:00:00+00', 0, 200, '2025-03-03', NULL, NULL, 1, false, 'CANCEL', 'OFF', NULL, 'discount', NULL, 4, 4483045320071665823, '2025-03-03', '2025-03-03 13:00:00+00', NULL),
	(2, '81c45df3-d674-ce67-3245-2433b36d8ac4', 1, '2025-03-03 09:30:27+00', 1, 200, '2025-03-03', NULL, NULL, 1, false, 'ORDER', 'CUP', 'ann', 'edited', 'de', 6, 5038838606058604253, '2025-03-03', NULL, NULL),
	(2, 'fa8a4133-a16d-88b0-c744-2e6fb32cd4c6', 1, '2025-03-03 11:00:00+00', 2, 1000, '2025-03-03', NULL, NULL, 1, false, 'ORDER', 'POT', 'bo', 'trimmed', 'fr', 7, 7695278897392411049, '2025-03-03', NULL, NULL),
	(2, '16449844-22e0-404f-8210-82fefb5bf683', 1, '2025-03-04 11:00:00+00', 1, 500, '2025-03-04', NULL, NULL, 1, false, 'CANCEL', 'POT', 'bo', 'trimmed', 'fr', 7, 7695278897392411049, '2025-03-03', '2025-03-03 11:00:00+00', 'fr'),
	(2, '7aed4e2c-c6c0-4ee1-bf85-2eab6709bc84', 1, '2025-03-03 10:15:27+00', 1, 400, '2025-03-03', NULL, NULL, 1, false, 'ORDER', 'MUG', NULL, 'twice', NULL, 5, 262255347567148787, '2025-03-03', NULL, NULL),
	(2, '08c68188-f163-542a-9e14-e6b902f5c35b', 0, '2025-03-03 18:00:00+00', 1, 100, '2025-03-03', NULL, NULL, NULL, false, 'ORDER', 'PEG', NULL, 'over', NULL, 8, 4919302998770235425, '2025-03-03', NULL, NULL),
	(2, 'ed109c90-0e1d-4f32-a089-528895b96c60', 0, '2025-03-04 18:00:00+00', 3, 300, '2025-03-04', NULL, NULL, NULL, false, 'CANCEL', 'PEG', NULL, 'over', NULL, 8, 4919302998770235425, '2025-03-03', '2025-03-03 18:00:00+00', NULL),
	(2, '9eb194e0-cdae-59ae-2f34-8a25ebe1d77f', 2, '2025-03-03 15:00:00+00', 1, 100, '2025-03-03', NULL, NULL, 2, false, 'ORDER', 'TIN', NULL, NULL, NULL, 2, 8888551447215322271, '2025-03-03', NULL, NULL),
	(2, '63a37616-22ee-35a1-19b5-8c009d73c189', 1, '2025-03-03 09:30:27+00', 2, 800, '2025-03-03', NULL, NULL, 2, false, 'ORDER', 'MUG', 'ann', 'edited', 'de', 5, 5038838606058604253, '2025-03-03', NULL, NULL),
	(2, '0c788137-0cd6-9bd1-28cc-abd7f70731bf', 1, '2025-03-03 12:00:00+00', 1, 300, '2025-03-03', NULL, NULL, 2, false, 'ORDER', 'TEA', NULL, 'retried', NULL, 9, -4492064615788527151, '2025-03-03', NULL, NULL),
	(2, '9693614a-6379-d036-5b4d-6b1b93e68913', 1, '2025-03-02 12:00:00+00', 1, 600, '2025-03-02', '2025-03-02', '2025-03-02 12:00:00+00', 2, true, 'CANCEL', 'BOX', 'cy', 'stated', NULL, 1, 3482137435810503841, '2025-03-02', '2025-03-02 12:00:00+00', NULL),
	(2, '1f873728-dcb2-0df7-e30c-293bb5040b73', 1, '2025-03-03 11:00:00+00', 1, 500, '2025-03-03', '2025-03-03', '2025-03-03 11:00:00+00', 2, true, 'CANCEL', 'POT', 'bo', 'trimmed', 'fr', 7, 7695278897392411049, '2025-03-03', '2025-03-03 11:00:00+00', 'fr'),
	(2, 'c60de13d-709a-a68d-a258-c66f6699b02e', 1, '2025-03-03 10:15:00+00', 1, 400, '2025-03-03', NULL, NULL, 2, false, 'ORDER', 'MUG', NULL, 'twice', NULL, 5, 262255347567148787, '2025-03-03', NULL, NULL),
	(2, '0caa8ee2-cd90-6d44-bf13-f781d833e648', 0, '2025-03-03 08:00:00+00', 0, 0, '2025-03-03', NULL, NULL, 3, false, 'VIEW', 'MUG', NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL),
	(2, '1617a79b-ced8-094a-2c01-1acd8d03557c', 0, '2025-03-03 08:05:00+00', 2, 400, '2025-03-03', NULL, NULL, 3, false, 'ORDER', 'CUP', NULL, 'identified', NULL, 6, 412449226702117091, '2025-03-03', NULL, NULL);
INSERT INTO public.orders VALUES
	(2, 'cancelled', '{"state": {"status": "CANCELLED", "contents": "ywNuHmbjglBdxNNQuCDq7Q==", "placedAt": 1740916800000000, "updatedAt": 1741262400000000, "cancelledAt": 1741262400000000}}'),
	(2, 'stated', '{"state": {"member": "cy", "status": "PLACED", "contents": "3Xk7Ilp17O7o/pzZJYgo4w==", "placedAt": 1740916800000000, "updatedAt": 1741521600000000}}'),
	(2, 'void', '{"state": {"status": "VOID", "contents": "AAAAAAAAAAAAAAAAAAAAAA==", "placedAt": 1740916800000000, "updatedAt": 1741262400000000}}'),
	(2, 'edited', '{"aside": [{"at": 1740994227000000, "day": "2025-03-03", "type": "ORDER", "order": "edited", "amount": 1200, "digest": [229, 137, 80, 131, 248, 3, 205, 158, 195, 137, 143, 84, 89, 250, 210, 190], "import": 1, "market": "de", "member": "ann", "repeat": 1, "product": "MUG", "quantity": 3, "replacedBy": 2}]}'),
	(2, 'trimmed', '{"aside": [{"at": 1741024800000000, "day": "2025-03-03", "type": "CANCEL", "order": "trimmed", "amount": 500, "digest": [113, 19, 216, 30, 80, 138, 203, 80, 130, 95, 124, 217, 92, 20, 146, 133], "repeat": 0, "product": "POT", "quantity": 1}]}');
INSERT INTO public.product_metrics VALUES
	(2, '2025-03-02', 0, 0, 0, 0, 1, 2, 200, -2, -200),
	(2, '2025-03-05', 1, 0, 0, 0, 0, -1, -600, 1, 600),
	(2, '2025-03-06', 0, 0, 0, 0, 0, -2, -200, 2, 200),
	(2, '2025-03-03', 3, 0, 0, 0, 1, 1, 800, 0, 0),
	(2, '2025-03-03', 4, 0, 0, 0, 1, 1, -200, 0, 0),
	(2, '2025-03-04', 7, 0, 0, 0, 0, -1, -500, 0, 0),
	(2, '2025-03-03', 8, 0, 0, 0, 1, 1, 100, 0, 0),
	(2, '2025-03-04', 8, 0, 0, 0, 0, -3, -300, 0, 0),
	(2, '2025-03-02', 1, 0, 0, 0, 1, 1, 600, -1, -600),
	(2, '2025-03-03', 2, 0, 0, 0, 2, 2, 200, 0, 0),
	(2, '2025-03-03', 7, 0, 0, 0, 1, 1, 500, 0, 0),
	(2, '2025-03-03', 9, 0, 0, 0, 1, 1, 300, 0, 0),
	(2, '2025-03-03', 5, 1, 0, 0, 3, 4, 1600, 0, 0),
	(2, '2025-03-03', 6, 0, 0, 0, 2, 3, 600, 0, 0);
INSERT INTO public.products VALUES
	(2, 0, 'BAG', 'BAG', 'id', NULL, NULL, NULL, NULL, true, false, false, NULL, NULL, NULL, false),
	(2, 1, 'BOX', 'BOX', 'id', NULL, NULL, NULL, NULL, true, false, false, NULL, NULL, NULL, false),
	(2, 2, 'TIN', 'TIN', 'id', NULL, NULL, NULL, NULL, true, false, false, NULL, NULL, NULL, false),
	(2, 3, 'JUG', 'JUG', 'id', NULL, NULL, NULL, NULL, true, false, false, NULL, NULL, NULL, false),
	(2, 4, 'OFF', 'OFF', 'id', NULL, NULL, NULL, NULL, true, false, false, NULL, NULL, NULL, false),
	(2, 5, 'MUG', 'MUG', 'id', NULL, NULL, NULL, NULL, true, false, false, NULL, NULL, NULL, false),
	(2, 6, 'CUP', 'CUP', 'id', NULL, NULL, NULL, NULL, true, false, false, NULL, NULL, NULL, false),
	(2, 7, 'POT', 'POT', 'id', NULL, NULL, NULL, NULL, true, false, false, NULL, NULL, NULL, false),
	(2, 8, 'PEG', 'PEG', 'id', NULL, NULL, NULL, NULL, true, false, false, NULL, NULL, NULL, false),
	(2, 9, 'TEA', 'TEA', 'id', NULL, NULL, NULL, NULL, true, false, false, NULL, NULL, NULL, false);
INSERT INTO public.unsold_lines VALUES
	(2, '0c788137-0cd6-9bd1-28cc-abd7f70731bf');
SELECT pg_catalog.setval('public.shops_id_seq', 2, true);
INSERT INTO public.ranking_state VALUES (2, NULL, 0);
