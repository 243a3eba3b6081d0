<?php

namespace Stockade;

/** Stockade gave no decision. A write may or may not have been applied, so it must be sent again as it was. */
final class Unavailable extends \Exception {
}
