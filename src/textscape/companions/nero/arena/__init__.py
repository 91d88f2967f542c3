"""The sensors and physics that training and battles share."""
