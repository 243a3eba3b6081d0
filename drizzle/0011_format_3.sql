ALTER TABLE `rebuilds` MODIFY COLUMN `cause` enum('first_load','keys_missing','load_abandoned','script_error','history_lost','numbers_differ','write_rejected','repair','format_changed','write_given_up') NOT NULL;--> statement-breakpoint
-- So that a server of format 2 commits nothing from here on. One of format 1 could not since migration 3.
UPDATE `checkpoints` SET `format` = 3 WHERE `format` = 2;
